@import io.flatbed.console.view.Frame
@import io.flatbed.console.view.Links
@import io.flatbed.console.view.LoginView
@param Frame frame
@param LoginView page
@template.part.layout(frame = frame, title = "Log in", body = @`
  <div class="card narrow">
    <h1>Log in</h1>
    @if(!page.remark().isEmpty())<p class="notice warn" role="alert">${page.remark()}</p>@endif
    @if(page.hasProvider())
      <a class="button primary" href="${Links.to("/login/provider", "next", page.next())}">Log in with your organisation</a>
    @endif
    @if(page.takesPasswords())
      <form method="post" action="${Links.to("/login", "next", page.next())}">
        <label>Name <input name="name" autocomplete="username" autocapitalize="none" required autofocus></label>
        <label>Password <input type="password" name="password" autocomplete="current-password" required></label>
        <button class="${page.hasProvider() ? "" : "primary"}">Log in</button>
      </form>
    @elseif(page.takesLink())
      <p>Open the link that <code>flatbed serve</code> printed in its terminal. Each works once.</p>
      <form method="post" action="/login/link"><button>Print a new link</button></form>
    @elseif(!page.hasProvider())
      <p>This console has no users any more. Add some to flatbed.yaml, or start it again.</p>
    @endif
  </div>
`)
