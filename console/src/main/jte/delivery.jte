@import io.flatbed.api.report.Outcome
@import io.flatbed.api.report.Report
@import io.flatbed.console.view.DeliveryView
@import io.flatbed.console.view.Frame
@import io.flatbed.console.view.Links
@import io.flatbed.console.view.Words
@param Frame frame
@param DeliveryView page
!{var report = page.report();}
!{var summary = page.summary();}
!{var first = report.problems().subList(0, Math.min(5, report.problems().size()));}
@template.part.layout(frame = frame, title = page.title(), body = @`
  <p class="crumbs"><a href="/">Feeds</a> / <a href="${Links.feed(summary.pipeline())}">${summary.pipeline()}</a></p>
  <div class="heading">
    <h1><bdi>${page.title()}</bdi> @template.part.state(report.outcome())</h1>
    <div class="actions">
      @if(page.mayMendWhole())@template.part.button(frame, page.link("mend"), "Mend", "primary")@endif
      @if(page.mayRetry())@template.part.button(frame, page.link("retry"), "Retry", "")@endif
      @if(page.mayOperate() && page.replays())@template.part.button(frame, page.link("replay"), "Replay", "")@endif
    </div>
  </div>
  <p class="faint">${Words.second(report.time())} · ${report.delivery()}@if(!summary.by().isEmpty()) · by <bdi>${summary.by()}</bdi>@endif</p>
  <section id="cause" class="notice ${Words.tone(report.outcome())}">
    <h2>${report.kind() == Report.Kind.TASK && report.outcome() == Outcome.LOADED ? "It ran to its end." : Words.meaning(report.outcome())}</h2>
    @template.part.problems(first)
    @if(report.problems().size() > first.size())
      <details><summary>More problems</summary>@template.part.problems(report.problems().subList(first.size(), report.problems().size()))</details>
    @endif
    @if(!summary.follows().isEmpty())<p>It mends <a href="${Links.delivery(summary.pipeline(), summary.follows())}">delivery ${summary.follows()}</a>.</p>@endif
    @for(var later : page.followers())
      <p>It was followed up in <a href="${Links.delivery(summary.pipeline(), later.delivery())}">delivery ${later.delivery()}</a>: ${later.outcome().toString()}.</p>
    @endfor
    @if(page.sight().hasValues())
      @for(int number = 0; number < page.inputsWithRejects().size(); number++)
        <div class="actions">
          <bdi>${page.inputsWithRejects().get(number)}</bdi>
          @if(page.mayMendRecords())@template.part.button(frame, Links.with(page.link("mend"), "file", number), "Mend", "primary")@endif
          <a class="button" href="${Links.with(page.link("records"), "file", number)}">See the bad records</a>
          <a class="button" href="${Links.with(page.link("download"), "file", number)}">Download them</a>
        </div>
      @endfor
    @elseif(!report.problems().isEmpty())
      <p class="faint">Values are not shown, since that takes the right <code>data</code>.</p>
    @endif
  </section>
  @template.part.facts(report)
  @if(!report.outputs().isEmpty())
    <section id="outputs">
      <h2>Outputs</h2>
      @if(page.sight().hasValues())
        @for(var output : report.outputs().subList(0, Math.min(100, report.outputs().size())))<p><code>${output}</code></p>@endfor
      @endif
      <p class="faint">${Words.count(report.outputs().size(), "file")}</p>
    </section>
  @endif
  @if(!page.details().pending().isEmpty())
    <section id="pending" class="notice warn">
      <h2>Pending</h2>
      <p>Flatbed keeps trying to:</p>
      <ul>@for(var task : page.details().pending())<li>${task}</li>@endfor</ul>
    </section>
  @endif
  @if(report.mark() != null)<section><h2>Mark</h2><p><code>${report.mark()}</code></p></section>@endif
  !{var changed = page.details().submitted().filter(one -> !one.renames().isEmpty() || !one.changes().isEmpty());}
  @if(changed.isPresent())
    <section id="changes">
      <h2>Changed by <bdi>${summary.by()}</bdi></h2>
      @if(page.sight().hasValues())
        @template.part.renames(changed.get().renames())
        <ul class="changes">@for(var change : changed.get().changes())@template.part.change(change.line(), change.lines(), change.header(), change.was(), change.now())@endfor</ul>
      @else
        @template.part.renames(renames = changed.get().renames().stream().filter(rename -> page.mayOperate() && rename.column() != null).toList())
        <p>${Words.count(changed.get().renames().size(), "header")} and ${Words.count(changed.get().changes().stream().mapToLong(change -> change.lines()).sum(), "cell")}.</p>
      @endif
    </section>
  @endif
  @if(page.mayMendRecords())
    <section class="card">@template.part.upload(frame, page.link("upload"), "Or send the corrected reject file back", page.uploadLimit())</section>
  @endif
`)
