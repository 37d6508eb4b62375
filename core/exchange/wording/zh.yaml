chapter: 第{number}章
chapter_titled: 第{number}章 {title}
volume: 第{number}卷 {title}
front_matter: 卷首
back_matter: 卷末
contents: 目录
untitled: 文稿
