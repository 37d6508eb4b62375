"""What a chat shows, for the app and the AI bot alike."""

import threading


class Screen:
    def __init__(self, name):
        self._name = name
        self._shown = []
        self._times = []
        self.changed = threading.Condition()

    @property
    def messages(self):
        """What has been shown, oldest first."""
        with self.changed:
            return list(self._shown)

    def wait_for(self, substring, timeout=30, after=None):
        """The latest message with this in its text, a button or its file's name; with `after`, only later than that."""

        def find():
            for message in reversed(self._shown[self._shown.index(after) + 1 if after else 0 :]):
                words = [message.text, *message.buttons, message.file.name if message.file else ""]
                if any(substring in text for text in words):
                    return message
            return None

        with self.changed:
            message = self.changed.wait_for(find, timeout)
            seen = "\n".join(f"  {shown!r:.400}" for shown in self._shown)
            assert message, f"{self._name} was shown nothing new with {substring!r}. So far:\n{seen}"
            return message

    def show(self, message):
        with self.changed:
            self._shown.append(message)
            self.changed.notify_all()

    def within_rate(self, now):
        """Counts one more message, unless it would be the 31st in a minute or the 1001st in an hour."""
        return within_rate(self._times, now)


def within_rate(times, now):
    if any(sum(now - earlier < seconds for earlier in times) >= most for most, seconds in ((30, 60), (1000, 3600))):
        return False
    times.append(now)
    return True


def pressing(message, label, option):
    """The button's key, and the drop-down's question and choice if there is one. Any part that picks one will do."""
    key = message.card["button_list"][_pick(message.buttons, label)]["key"]
    if not (selection := message.card.get("button_selection")):
        return key, None
    ids = [choice["id"] for choice in selection["option_list"]]
    chosen = selection.get("selected_id", ids[0]) if option is None else ids[_pick(message.options, option)]
    return key, (selection["question_key"], chosen)


def _pick(labels, wanted):
    found = [index for index, label in enumerate(labels) if label == wanted]
    found = found or [index for index, label in enumerate(labels) if wanted in label]
    assert len(found) == 1, f"{wanted!r} does not pick out one of {labels}"
    return found[0]
