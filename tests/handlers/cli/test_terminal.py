from bot.cards import Button, Card, Document, Progress, Stage, Text
from handlers.channel import Destination
from handlers.cli.terminal import TerminalChannel

HERE = Destination("terminal", "")


def test_text_is_printed_literally_and_whole(capsys):
    channel = TerminalChannel()
    chapter = "雾 fog " * 2000 + "完"
    blocks = (Text(text="[bold]:smile:[/x] \x1b[2J\x9b\u202e"), Document(file_name="1", text=chapter, as_file=True))
    card = Card(language="zh", blocks=blocks, buttons=(Button(label="下一章", command="/write"),))
    channel.send(HERE, *channel.render(card), "key")
    assert capsys.readouterr().out == f"[bold]:smile:[/x] \ufffd[2J\ufffd\ufffd\n\n{chapter}\n\n  下一章: /write\n"


def test_progress_prints_only_what_changed(capsys):
    channel = TerminalChannel()

    def progress(draft, review):
        stages = (Stage(label="起草", state=draft), Stage(label="审校", state=review))
        return channel.render(Card(language="zh", title="第1章", blocks=(Progress(stages=stages),)))[0]

    message_id = channel.send(HERE, progress("running", "pending"), "key")
    for _ in range(2):
        channel.edit(message_id, progress("completed", "running"))
    assert capsys.readouterr().out.splitlines() == ["第1章", "  … 起草", "  ✓ 起草", "  … 审校"]
