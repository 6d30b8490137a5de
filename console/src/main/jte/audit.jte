@import io.flatbed.console.view.AuditView
@import io.flatbed.console.view.Frame
@import java.time.OffsetDateTime
@param Frame frame
@param AuditView page
@template.part.layout(frame = frame, title = "Audit log", body = @`
  <h1>Audit log</h1>
  @if(page.entries().isEmpty())
    <p class="empty">Nothing has been done to your feeds yet.</p>
  @else
    <table class="list">
      <thead><tr><th>Time</th><th>Who</th><th>What</th><th>Feed</th><th>Of</th><th>From</th></tr></thead>
      <tbody>
      @for(var entry : page.entries())
        <tr>
          <td class="tight">@template.part.time(OffsetDateTime.parse(entry.time()))</td>
          <td><bdi>${entry.user()}</bdi></td>
          <td>${entry.action()}</td>
          <td>${entry.feed()}</td>
          <td class="wide"><bdi>${entry.detail()}</bdi></td>
          <td class="faint tight">${entry.address()}</td>
        </tr>
      @endfor
      </tbody>
    </table>
  @endif
  <p class="faint">These are the latest lines. All are in <code>console/audit.jsonl</code>, with the project's state.</p>
`)
