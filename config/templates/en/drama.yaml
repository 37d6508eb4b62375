name: Short drama
about: A script in episodes of a minute or two, each ending on a hook
form: drama
priority: 3
called: [short drama, micro drama, microdrama, vertical drama, screenplay]
files: {}
