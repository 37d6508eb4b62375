operator:
  setup_fault: "Messages cannot be sent until the set-up is mended. They are kept for a week, and go out once it is. `inkroom doctor` checks it.\n{reason}"
  evicted: Another program connected to WeCom with the same Bot ID and evicted Inkroom, which hears nothing meanwhile. Stop that program, or give it a bot of its own. Inkroom will connect again by itself.
