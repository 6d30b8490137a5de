@import io.flatbed.console.view.DraftView
@import io.flatbed.console.view.Frame
@param Frame frame
@param DraftView page
<form id="mapping" class="card" method="post" action="${page.link("map")}">
  <input type="hidden" name="proof" value="${frame.proof()}">
  <h2>Match the headers</h2>
  <p class="faint">This holds for this file alone.@if(!page.state().amendments().edits().isEmpty()) It takes back your changes to cells.@endif</p>
  <table class="list">
    <thead><tr><th>In your file</th><th>Its values</th><th>Is</th></tr></thead>
    <tbody>
    !{int place = 0;}
    @for(var header : page.unmatched().entrySet())
      <tr>
        <th scope="row"><label for="header-${place}">${header.getKey()}</label></th>
        <td class="wide">@for(var value : header.getValue())<code>${value}</code> @endfor</td>
        <td>
          <select id="header-${place}" name="header-${place++}">
            <option value="">Choose…</option>
            @for(var column : page.report().get().drift().missing())<option value="${column}">${column}</option>@endfor
            <option value=" ">Nothing; leave it out</option>
          </select>
        </td>
      </tr>
    @endfor
    </tbody>
  </table>
  <button class="primary">Match, and check again</button>
</form>
