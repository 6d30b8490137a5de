@import io.flatbed.console.view.Board
@import io.flatbed.console.view.Frame
@import io.flatbed.console.view.Links
@import io.flatbed.console.view.Words
@param Frame frame
@param Board page
@template.part.layout(frame = frame, title = "Feeds", body = @`@template.part.live(frame = frame, id = "live", pause = "2s", body = @`
  @if(page.all().isEmpty())
    <h1>Feeds</h1>
    <p class="empty">There is no feed that you may see. Whoever runs this console gives the rights, under <code>console</code> in flatbed.yaml.</p>
  @else
    <h1>${page.headline()}</h1>
    <nav class="rules" aria-label="States">
      <a id="state-all" href="/" aria-current="${page.state().isEmpty() ? "true" : "false"}">All <b>${page.all().size()}</b></a>
      @for(var count : page.counts().entrySet())
        <a id="state-${count.getKey().toString()}" href="${Links.to("/", "state", count.getKey())}" aria-current="${page.state().equals(count.getKey().toString()) ? "true" : "false"}"><i class="dot ${Words.tone(count.getKey())}"></i>${count.getKey().toString()} <b>${count.getValue()}</b></a>
      @endfor
    </nav>
    @if(page.listed().isEmpty())
      <p class="empty">No feed is in that state now.</p>
    @else
      <table class="list board">
        <thead><tr><th>Feed</th><th>State</th><th>Why</th><th>Last</th><th>Next</th><th>Recent records</th></tr></thead>
        <tbody>
        @for(var row : page.listed())
          <tr class="${row.status().needsSomeone() ? "needy" : ""}">
            <th scope="row"><a id="feed-${row.name().hashCode()}" href="${Links.feed(row.name())}">${row.name()}</a></th>
            <td>@template.part.state(row.status().state())</td>
            <td class="wide">@template.part.why(row)</td>
            <td class="tight" data-label="Last">
              @if(row.status().last().isPresent())
                !{var last = row.status().last().get();}
                <a id="last-${row.name().hashCode()}" href="${Links.delivery(row.name(), last.delivery())}">@template.part.time(last.time())</a>
                @if(last.kind() == null)<small>${Words.counts(last.counts())}</small>@endif
              @else
                <span class="faint">never</span>
              @endif
            </td>
            <td class="tight" data-label="Next">@if(row.status().next().isPresent())@template.part.time(row.status().next().get())@else<span class="faint">–</span>@endif</td>
            <td>@template.part.chart(row.chart())</td>
          </tr>
        @endfor
        </tbody>
      </table>
    @endif
  @endif
`)`)
