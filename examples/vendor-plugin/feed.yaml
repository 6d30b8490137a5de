# Names the two steps of this plugin. From this folder:
#
#   mvn package && mkdir -p plugins && cp target/example-cards.jar plugins/
#   flatbed run feed.yaml

files: {path: inbox/*.txt, settle: 0s}

source:
  tagged: {tags: [order, card, amount]}

steps:
  - luhn: {column: card}

sinks:
  - csv: {path: "out/${file.stem}.csv"}

rejects: {allow: 1}
