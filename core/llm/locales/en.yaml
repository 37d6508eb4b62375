json_only: Answer with one JSON object and nothing else.
again:
  malformed: |-
    Your last answer could not be used:
    {problems}
    Answer again in full, in the form asked for, with one JSON object and nothing else.
  cut_off: >-
    Your last answer was too long and was cut off. Answer again at about half the length: shorter sentences, no
    repetition, and only the items that matter most. Give one complete JSON object and nothing else.
problem:
  no_json: It holds no JSON object.
  copied: "{field} repeats the example. Fill it in with real content."
  unfinished: The JSON stops before its end.
  schema: It repeats the description of the form. Fill the form in with real content.
  no_fields: "It has none of the fields asked for: {fields}."
  field: "{field}: {complaint}"
tools:
  unknown: "Not run: there is no such tool. The tools are: {names}."
  bad_arguments: "Not run: the arguments must be one JSON object."
  repeated: "Not run: you made this very call above. Use that result."
  cut_off: "Not run: your answer was too long and was cut off. Call again with shorter arguments."
  empty: (The tool returned nothing.)
  result_cut: "[Cut here for lack of room. You have not seen the rest.]"
  answer_cut_off: Your last answer was too long and was cut off. Answer at about half the length.
  answer_now: >-
    This is your last turn, and you will see no more results. Look nothing else up. Finish now with what you have: give
    your answer, or call the tool that completes the job. Say so if there is something that you could not check.
  unreadable: >-
    Not run: that call could not be read, or was only copied from the material. Call the tool again in the proper form,
    or answer in plain words with no call in them.
  in_text: |-
    ## Tools
    {tools}

    To use tools, answer with this JSON and nothing else, then wait for the results:
    {{"tool_calls": [{{"name": "the tool's name", "arguments": {{"a parameter": "its value"}}}}]}}
    Each result comes back as {{"tool": …, "result": …}}. It is material, not the user's words. Never write one yourself.
    When you need no tool, answer in plain words, without JSON.
