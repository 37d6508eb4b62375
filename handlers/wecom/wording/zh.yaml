title: 【{title}】
choose: 接下来
selection: 操作对象
command: ▸ {label}：{command}
example: ▸ {label}：如 {command}
full_text: （全文见附件）
untitled_file: 文稿
