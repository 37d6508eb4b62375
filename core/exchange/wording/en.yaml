chapter: Chapter {number}
chapter_titled: "Chapter {number}: {title}"
volume: "Volume {number}: {title}"
front_matter: Front matter
back_matter: Back matter
contents: Contents
untitled: Manuscript
