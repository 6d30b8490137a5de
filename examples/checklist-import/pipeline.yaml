# New checklists arrive as flat rows, and go into four related tables: all of them, or none.
#
#   flatbed run examples/checklist-import/pipeline.yaml
#   flatbed run examples/checklist-import/pipeline.yaml examples/checklist-import/bad-checklists.csv

files:
  path: inbox/*.csv
  archive: archive/${file.stem}_${time:yyyy_MM_dd_HH_mm}.csv
  archive-copy: true # Leaves the sample in place; without this line, the file moves.
  settle: 0s

source: csv

steps:
  - map-headers:
      columns:
        checklist: {type: text(100), required: true}
        checklist_group: {type: text(50), required: true}
        section: {type: text(100), required: true}
        field: {type: text(100), required: true}
        field_type: {type: text(10), required: true}
        document: text(400)
  - check:
      field_type: {one-of: [text, date, yes-no]}
      document: {pattern: 'https://\S+'}
  - lookup:
      table: checklist_group
      match: {name: checklist_group}
      take: {group_id: id, quick_tip_no: quick_tip_no}
  - lookup:
      table: error_category
      match: {title: section}
      take: {error_category_id: id}
      missing: empty

sinks:
  - table:
      name: master_checklist
      create: tables.sql
      key: [name]
      columns: {name: checklist, group_id: group_id}
      children:
        - name: checklist_section
          key: [title]
          columns: {title: section, error_category_id: error_category_id}
          children:
            - {name: source_document, when: quick_tip_no == 1, key: [url], columns: {url: document}}
            - name: checklist_field
              key: [label]
              columns: {label: field, field_type: field_type}
              children:
                - {name: source_document, when: quick_tip_no == 2, key: [url], columns: {url: document}}

rejects:
  path: rejects/BadData_${time:yyyy_MM_dd_HH_mm}.csv

notify:
  - sql: insert into import_log values (${file.name}, ${outcome}, ${rejects.path})
  # To mail the business as well, give your own server and addresses:
  # - email: {host: mail.example.com, from: feeds@example.com, to: [business@example.com]}
