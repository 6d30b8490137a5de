@import io.flatbed.console.view.Links
@import io.flatbed.console.view.Words
@import io.flatbed.console.work.Errands
@param Errands.Errand errand
<section id="errand" class="card" aria-live="polite">
  <h2>${errand.title()} <span class="faint">by <bdi>${errand.by()}</bdi>, @template.part.time(errand.began())</span></h2>
  @if(errand.done().isDone())
    @for(var result : errand.done().join().results())
      <p>
        @template.part.state(result.report().outcome())
        <a href="${Links.delivery(result.report().pipeline(), result.report().delivery())}">${Words.counts(result.report().counts())}</a>
      </p>
    @endfor
    @for(var remark : errand.done().join().remarks())
      <p class="lines ${remark.isTrouble() ? "trouble" : ""}">${Words.sentence(remark.words())}</p>
    @endfor
  @else
    <p>Under way…</p>
  @endif
</section>
