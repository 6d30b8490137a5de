@import io.flatbed.console.view.FeedView
@import io.flatbed.console.view.Frame
@import io.flatbed.console.view.Links
@import io.flatbed.engine.FeedStatus
@import io.flatbed.engine.Outline
@param Frame frame
@param FeedView page
!{var row = page.row();}
@template.part.layout(frame = frame, title = row.name(), body = @`
  <p class="crumbs"><a href="/">Feeds</a></p>
  @template.part.live(frame = frame, id = "live", pause = "2s", body = @`
    <div class="heading">
      <h1>${row.name()} @template.part.state(row.status().state())</h1>
      @if(page.mayOperate())
        <div class="actions">
          @if(page.outline().isPresent())
            @template.part.button(frame, page.link("run"), "Run now", "primary")
            @template.part.button(frame, page.link("check"), "Check", "")
          @endif
          @if(row.status().state() == FeedStatus.State.PAUSED)
            @template.part.button(frame, page.link("resume"), "Resume", "")
          @else
            @template.part.button(frame, page.link("pause"), "Pause", "")
          @endif
        </div>
      @endif
    </div>
    <div class="why">
      @template.part.why(row)
      @if(row.status().next().isPresent())
        <p class="faint">${page.outline().flatMap(Outline::schedule).isPresent() ? "It runs next at" : "It is next due at"} @template.part.time(row.status().next().get())</p>
      @endif
    </div>
    @if(!page.mistakes().isEmpty())
      <section class="card"><h2>Mistakes</h2>@for(var mistake : page.mistakes())<p class="trouble">${mistake.toString()}</p>@endfor</section>
    @endif
    @if(page.errand().isPresent())@template.part.errand(page.errand().get())@endif
    @if(!page.drafts().isEmpty())
      <section id="drafts" class="card">
        <h2>Files that have not loaded</h2>
        @for(var draft : page.drafts())
          @if(draft.by().equals(frame.user()))
            <p><a id="draft-${draft.id()}" href="${Links.draft(draft.id())}"><bdi>${draft.name()}</bdi></a> <span class="faint">${draft.isSubmitted() ? "is submitted" : "waits for you"}</span></p>
          @else
            <div class="actions">
              <bdi>${draft.name()}</bdi> <span class="faint">by <bdi>${draft.by()}</bdi></span>
              @template.part.button(frame, Links.to("/draft/withdraw", "id", draft.id()), "Withdraw", "plain")
            </div>
          @endif
        @endfor
      </section>
    @endif
  `)
  @if(page.maySend() && page.outline().filter(Outline::takesFiles).isPresent())
    <section class="card">@template.part.upload(frame, page.link("upload"), "Send a file", page.uploadLimit())</section>
  @endif
  @template.part.live(frame = frame, id = "latest", pause = "3s", body = @`
    <div class="heading">
      <h2>Latest deliveries</h2>
      @if(!page.latest().isEmpty())<div class="actions">@template.part.chart(row.chart()) <a id="all" href="${Links.to("/deliveries", "feed", row.name())}">All deliveries</a></div>@endif
    </div>
    @if(page.latest().isEmpty())
      <p class="empty">There has been none yet. Each shows here as it ends.</p>
    @else
      @template.part.deliveries(page.latest(), false)
    @endif
  `)
  @if(page.outline().isPresent())
    <section><h2>Flow</h2>@template.part.flow(page.outline().get(), page.needs())</section>
  @endif
  @if(!page.yaml().isEmpty())
    <details id="yaml"><summary>YAML</summary><pre tabindex="0">${page.yaml()}</pre></details>
  @endif
`)
