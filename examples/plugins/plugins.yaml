# The plugins of serve.py. docs/plugins.md describes every key.
Plugins:
  Enable: true
  Debug: false
  List:
    - NameForHuman: Web search
      NameForModel: web_search
      DescForHuman: Searches the web through SearXNG
      DescModel: Searches the web for what the documents do not cover. The input is a short query.
      Auth: &token
        Type: bearer
        Token: ${EXAMPLE_PLUGINS_TOKEN}
      API:
        URL: http://127.0.0.1:8885/search

    - NameForHuman: Wikipedia
      NameForModel: wikipedia
      DescForHuman: Looks a subject up in Wikipedia
      DescModel: Returns the openings of matching Wikipedia articles. The input is a subject.
      Auth: *token
      API:
        URL: http://127.0.0.1:8885/wikipedia

    - NameForHuman: Server commands
      NameForModel: server_commands
      DescForHuman: Runs one of a fixed list of commands, once you confirm
      DescModel: >-
        Runs a command on the plugin server. The input is one word: disk (free space) or
        system (operating system and version).
      Confirm: true
      Auth: *token
      API:
        URL: http://127.0.0.1:8885/commands
