@import io.flatbed.console.view.Frame
@import io.flatbed.console.view.Links
@import io.flatbed.console.view.RecordsView
@param Frame frame
@param RecordsView page
!{var delivery = page.delivery();}
!{var feed = delivery.summary().pipeline();}
@template.part.layout(frame = frame, title = "Bad records", body = @`
  <p class="crumbs"><a href="/">Feeds</a> / <a href="${Links.feed(feed)}">${feed}</a> / <a href="${Links.delivery(feed, delivery.summary().delivery())}"><bdi>${delivery.title()}</bdi></a></p>
  <div class="heading">
    <h1>Bad records</h1>
    <div class="actions">
      @if(delivery.mayMendWhole() || delivery.mayMendRecords())@template.part.button(frame, Links.with(delivery.link("mend"), "file", page.number()), "Mend", "primary")@endif
      <a class="button" href="${Links.with(delivery.link("download"), "file", page.number())}">Download them</a>
    </div>
  </div>
  @if(page.grid().isEmpty())
    @template.part.live(frame = frame, id = "live", pause = "1s", body = @`<div class="empty"><progress aria-label="Reading"></progress><p>Reading the reject file…</p></div>`)
  @elseif(page.grid().get().total() == 0)
    <p id="live" class="empty">All of them have been corrected since.</p>
  @else
    <div id="live">@template.part.grid(page.grid().get(), false)</div>
  @endif
`)
