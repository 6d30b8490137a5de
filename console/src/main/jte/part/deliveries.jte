@import io.flatbed.api.report.Outcome
@import io.flatbed.console.view.Links
@import io.flatbed.console.view.Words
@import io.flatbed.engine.ProjectHistory
@import java.util.List
@param List<ProjectHistory.Summary> deliveries
@param boolean withFeeds
<table class="list">
  <thead><tr><th>Time</th>@if(withFeeds)<th>Feed</th>@endif<th>File</th><th>Outcome</th><th class="number">Loaded</th><th class="number">Bad</th><th>First problem</th></tr></thead>
  <tbody>
  @for(var past : deliveries)
    <tr>
      <td class="tight"><a id="to-${past.delivery()}" href="${Links.delivery(past.pipeline(), past.delivery())}">@template.part.time(past.time())</a></td>
      @if(withFeeds)<td><a href="${Links.feed(past.pipeline())}">${past.pipeline()}</a></td>@endif
      <td><bdi>${past.file()}</bdi>@if(!past.by().isEmpty()) <span class="faint">by <bdi>${past.by()}</bdi></span>@endif</td>
      <td>@template.part.state(past.outcome())</td>
      <td class="number" data-label="Loaded">${Words.number(past.counts().loaded())}</td>
      <td class="number" data-label="Bad">${Words.number(past.counts().rejected())}</td>
      <td class="wide">${past.problem()}</td>
    </tr>
  @endfor
  </tbody>
</table>
