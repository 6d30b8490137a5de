@import io.flatbed.api.report.Report
@import io.flatbed.console.view.Words
@import java.util.List
@param List<Report.Finding> problems
<ul class="problems">
  @for(var found : problems)
    <li>
      @if(found.input() != null)<bdi class="faint">${found.input()}</bdi>@endif
      @if(found.line() > 0)<span class="faint">Line ${found.line()}</span>@endif
      @if(found.problem().column() != null)
        <strong>${found.problem().column()}</strong> ${found.problem().message()}
      @else
        ${Words.sentence(found.problem().message())}
      @endif
    </li>
  @endfor
</ul>
