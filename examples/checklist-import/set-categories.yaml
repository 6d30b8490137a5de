# Sets the error category of sections that are already loaded. Run pipeline.yaml first.
# A checklist or section that does not exist is a bad row, and then nothing changes.
#
#   flatbed run examples/checklist-import/set-categories.yaml

files: {path: categories/*.csv, settle: 0s}

source: csv

steps:
  - map-headers:
      columns:
        checklist: {type: text, required: true}
        section: {type: text, required: true}
        error_category: {type: text, required: true}
  - lookup:
      table: error_category
      match: {title: error_category}
      take: {error_category_id: id}

sinks:
  - table:
      name: master_checklist
      mode: update
      key: [name]
      columns: {name: checklist}
      children:
        - name: checklist_section
          key: [title]
          columns: {title: section, error_category_id: error_category_id}
