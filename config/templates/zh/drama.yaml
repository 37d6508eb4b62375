name: 短剧
about: 按集写的剧本，一集一两分钟，集集留钩子
form: drama
priority: 3
called: [短剧, 微短剧, 竖屏剧, 剧本, 电影剧本]
files: {}
