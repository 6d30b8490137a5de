@import io.flatbed.console.view.Grid
@import io.flatbed.console.view.Words
@import java.util.Optional
@param Grid grid
@param boolean editable
<nav class="rules" aria-label="Rules">
  <a href="${grid.base()}" aria-current="${grid.rule().isEmpty() ? "true" : "false"}">All <b>${Words.number(grid.list().size())}</b></a>
  @for(var rule : grid.list().rules())
    <a href="${grid.linkTo(rule)}" aria-current="${grid.rule().equals(Optional.of(rule)) ? "true" : "false"}"><span><strong>${rule.column()}</strong> ${rule.words()}</span> <b>${Words.number(rule.records())}</b></a>
  @endfor
</nav>
<div class="scroll" tabindex="0" role="region" aria-label="Bad records">
  <table class="grid">
    <thead><tr><th class="number">Line</th><th>What is wrong</th>@for(var header : grid.headers())<th>${header}</th>@endfor</tr></thead>
    <tbody>
    @for(var row : grid.rows())
      <tr data-record="${row.number()}">
        <th scope="row" class="number">${row.line()}</th>
        <td class="reasons ${row.isEdited() ? "faint" : ""}">@for(var reason : row.reasons())<p>${reason}</p>@endfor</td>
        @for(var cell : row.cells())
          <td class="${cell.tone()}" title="${cell.reason()}">@if(editable)<button type="button" id="cell-${row.number()}-${cell.place()}" data-cell="${cell.place()}" tabindex="${cell.reason().isEmpty() && cell.place() > 0 ? -1 : 0}" aria-label="${grid.headers().get(cell.place())}: ${cell.text()}">${cell.text()}</button>@else<span>${cell.text()}</span>@endif</td>
        @endfor
      </tr>
    @endfor
    </tbody>
  </table>
</div>
<nav class="pager" aria-label="Pages">
  <span class="faint">${Words.number(grid.first() + 1)} to ${Words.number(grid.first() + grid.rows().size())} of ${Words.number(grid.total())}</span>
  @if(grid.page() > 1)<a href="${grid.linkTo(1)}">First</a> <a href="${grid.linkTo(grid.page() - 1)}" rel="prev">Previous</a>@endif
  @if(grid.page() < grid.pages())<a href="${grid.linkTo(grid.page() + 1)}" rel="next">Next</a> <a href="${grid.linkTo(grid.pages())}">Last</a>@endif
</nav>
