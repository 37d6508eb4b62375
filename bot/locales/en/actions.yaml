# What an action does, where its command's help speaks of another.
does:
  stock.keep: Keep what the rehearsal made, and let the model build on it
  template.adapt: Adapt these chapters in a new book, and leave this one as it is
  template.switch: Change the template, in place of the last one's rules and skills
  approval.approve_change: Approve this change
  audit.repair: Revise the later passage to agree with the earlier
  audit.waive: Mark it as deliberate
  brainstorm.keep: Keep this choice
  brainstorm.more: Offer other choices
  brief.replace: Replace the brief with this text
  brief.show: Show the brief
  chapters.append_again: Write the last continuation again
  chapters.finish: Call the chapter finished
  design.replace: Replace all of it with this text
  export.folder: Export everything, with memory and plan
  files.upload: Replace the file with the attachment
  files.write_personal: Change your note about yourself
  find.replace: Replace as previewed
  form.cancel: Close the form
  impact.of_change: Find what this change affects
  impact.of_entry: Check later text against this entry
  impact.read_more: Read more later chapters whole
  import.confirm: Import as previewed
  import.keep_lines: Preview again with the dropped lines kept
  import.sort_files: Preview again with the files sorted this way
  import.split_by_example: Preview again, split at headings like this
  interview.begin: Ask you about the book
  outline.replace: Replace the outline with this text
  outline.retitle: Change a planned chapter's title
  passage.draw: Draft other versions of this passage
  plan.create_part: Make this missing part of the plan
  secrets.disclose: Stop keeping it secret
  secrets.show_to_readers: Change whether readers see it
  skills.edit: Replace the skill's text
  skills.switch: Enable, disable or remove the skill
  study.offer: Show the price or result of a reading
  study.save_as_skill: Save the analysis as a skill
  style.learn_from_chapters: Lock the style to these chapters
  style.unlock: Unlock the style
  template.copy: Start a book from parts of another
  versions.withdraw: Set this version aside
# The same, with what its arguments stand for.
resolved:
  undo: Undo “{change}”
  use: Make version {version} the text of {name}
  half: Save this text, untouched, as {name}, half written
  replace: Replace “{old}” with “{new}”, as previewed
  delete: Delete “{old}”, as previewed
  keep: Keep “{text}”
