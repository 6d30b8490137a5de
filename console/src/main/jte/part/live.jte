@import gg.jte.Content
@import io.flatbed.console.view.Frame
@param Frame frame
@param String id
@param String pause
@param Content body
<div id="${id}" hx-get="${frame.address()}" hx-trigger="every ${pause}" hx-select="#${id}" hx-swap="outerHTML">${body}</div>
