title: "{title}"
choose: What next?
selection: Apply to
command: "▸ {label}: {command}"
example: "▸ {label}: e.g. {command}"
full_text: (The full text is in the file.)
untitled_file: text
