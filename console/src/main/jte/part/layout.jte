@import gg.jte.Content
@import io.flatbed.console.view.Frame
@param Frame frame
@param String title
@param Content body
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <meta name="htmx-config" content='{"allowEval":false,"allowScriptTags":false,"includeIndicatorStyles":false,"historyEnabled":false,"attributesToSettle":[]}'>
  <title>${title} · Flatbed</title>
  <link rel="icon" href="/assets/icon.svg">
  <link rel="stylesheet" href="/assets/console.css">
  <script src="/assets/htmx.js" defer></script>
  <script src="/assets/console.js" defer></script>
</head>
<body>
  <a class="skip" href="#main">Skip to the content</a>
  <header class="top">
    <a class="brand" href="/"><img src="/assets/icon.svg" alt="" width="22" height="22">Flatbed <span>${frame.project()}</span></a>
    @if(!frame.user().isEmpty())
      <nav aria-label="Main">
        <a href="/" aria-current="${frame.currentIf("/")}">Feeds</a>
        <a href="/deliveries" aria-current="${frame.currentIf("/deliveries")}">Deliveries</a>
        @if(frame.operates())
          <a href="/audit" aria-current="${frame.currentIf("/audit")}">Audit log</a>
        @endif
      </nav>
      <div class="who"><bdi>${frame.user()}</bdi> @template.part.button(frame, "/logout", "Log out", "plain")</div>
    @endif
  </header>
  <p id="away" class="notice bad" role="alert" hidden>The console does not answer, so this page may be out of date. It keeps trying.</p>
  <main id="main">${body}</main>
</body>
</html>
