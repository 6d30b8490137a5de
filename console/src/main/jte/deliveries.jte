@import io.flatbed.api.report.Outcome
@import io.flatbed.console.view.Frame
@import io.flatbed.console.view.Search
@param Frame frame
@param Search.Found page
!{var search = page.search();}
@template.part.layout(frame = frame, title = "Deliveries", body = @`
  <h1>Deliveries</h1>
  <form class="filters" action="/deliveries" role="search">
    <label class="wide">File, person or problem <input type="search" name="text" value="${search.text()}"></label>
    <label>Feed
      <select name="feed">
        <option value="">All</option>
        @for(var feed : page.feeds())<option value="${feed}" selected="${feed.equals(search.feed())}">${feed}</option>@endfor
      </select>
    </label>
    <label>Outcome
      <select name="outcome">
        <option value="">Any</option>
        @for(var outcome : Outcome.values())<option selected="${outcome.toString().equals(search.outcome())}">${outcome.toString()}</option>@endfor
      </select>
    </label>
    <label>From <input type="date" name="from" value="${Search.day(search.from())}"></label>
    <label>To <input type="date" name="to" value="${Search.day(search.to())}"></label>
    <button class="primary">Search</button>
  </form>
  @if(!page.deliveries().isEmpty())
    @template.part.deliveries(page.deliveries(), true)
  @elseif(search.isNarrowed())
    <p class="empty">No delivery matches. <a href="/deliveries">Show them all</a></p>
  @else
    <p class="empty">There has been no delivery yet.</p>
  @endif
  <nav class="pager" aria-label="Pages">
    @if(!search.before().isEmpty())<a href="${search.link("/deliveries", "")}">Newest</a>@endif
    @if(page.older().isPresent())<a href="${page.older().get()}" rel="next">Older</a>@endif
  </nav>
`)
