read_all: 展开全文
in_file: 全文见随后发来的文件：{name}
typed: "{label}：{command}"
slow_click: 处理得有些慢，请稍候。如果一直没有回复，请再点一次。
