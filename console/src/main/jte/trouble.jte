@import io.flatbed.console.view.Frame
@import io.flatbed.console.view.Trouble
@import io.flatbed.console.view.Words
@param Frame frame
@param Trouble page
@template.part.layout(frame = frame, title = page.title(), body = @`
  <div class="card narrow">
    <h1>${page.title()}</h1>
    <p role="alert">${Words.sentence(page.words())}</p>
    <a class="button" href="/">To the feeds</a>
  </div>
`)
