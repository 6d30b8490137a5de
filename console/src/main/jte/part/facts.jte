@import io.flatbed.api.report.Report
@import io.flatbed.console.view.Words
@param Report report
<dl class="counts">
  <div><dt>Read</dt><dd>${Words.number(report.counts().read())}</dd></div>
  <div><dt>Loaded</dt><dd>${Words.number(report.counts().loaded())}</dd></div>
  <div><dt>Bad</dt><dd>${Words.number(report.counts().rejected())}</dd></div>
  <div><dt>Filtered</dt><dd>${Words.number(report.counts().filtered())}</dd></div>
</dl>
@if(!report.drift().missing().isEmpty() || !report.drift().unknown().isEmpty())
  <section id="drift">
    <h2>Drift</h2>
    @if(!report.drift().missing().isEmpty())<p>Missing: @for(var name : report.drift().missing())<code>${name}</code> @endfor</p>@endif
    @if(!report.drift().unknown().isEmpty())<p>Not known, and left out: @for(var name : report.drift().unknown())<code>${name}</code> @endfor</p>@endif
  </section>
@endif
@if(!report.tables().isEmpty())
  <section id="tables">
    <h2>Tables</h2>
    <table class="list">
      <thead><tr><th>Table</th><th class="number">Inserted</th><th class="number">Updated</th><th class="number">Deleted</th><th class="number">There already</th></tr></thead>
      <tbody>
      @for(var table : report.tables())
        <tr>
          <td class="wide">${table.name()}</td>
          <td class="number" data-label="Inserted">${Words.number(table.inserted())}</td>
          <td class="number" data-label="Updated">${Words.number(table.updated())}</td>
          <td class="number" data-label="Deleted">${Words.number(table.deleted())}</td>
          <td class="number" data-label="There already">${Words.number(table.existing())}</td>
        </tr>
      @endfor
      </tbody>
    </table>
  </section>
@endif
@if(!report.notes().isEmpty())
  <section><h2>Notes</h2>@for(var note : report.notes())<p>${Words.sentence(note)}</p>@endfor</section>
@endif
