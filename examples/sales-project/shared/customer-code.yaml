{type: text(10), required: true}
