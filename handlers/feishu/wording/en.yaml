read_all: Read it all
in_file: "The whole text follows as a file: {name}"
typed: "{label}: {command}"
slow_click: This is taking a while. If no reply comes, click again.
