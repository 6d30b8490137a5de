@import io.flatbed.console.view.DraftView
@import io.flatbed.console.view.Frame
@import io.flatbed.console.view.Links
@param Frame frame
@param DraftView page
!{var grid = page.grid().get();}
<dialog id="editor" aria-labelledby="editor-title">
  <form method="post" action="${Links.with(Links.with(page.link("edit"), "input", page.input()), "page", grid.page())}">
    <input type="hidden" name="proof" value="${frame.proof()}">
    <input type="hidden" name="rule" value="${grid.rule().map(rule -> String.valueOf(rule.id())).orElse("")}">
    <input type="hidden" name="record">
    <input type="hidden" name="cell">
    <h2 id="editor-title"></h2>
    <p id="editor-reason" class="trouble"></p>
    <label>Value <textarea name="value" rows="1" spellcheck="false" autofocus></textarea></label>
    <label id="editor-alike" class="check"><input type="checkbox" name="alike"> Also in all records that have this value and this problem</label>
    <div class="actions"><button class="primary">Change</button> <button type="button" id="editor-cancel">Cancel</button></div>
  </form>
</dialog>
