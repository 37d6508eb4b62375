name: 短剧
about: 按集写的剧本，一集一两分钟，集集留钩子
form: drama
files: {}
