@import io.flatbed.console.draft.Draft
@import io.flatbed.console.view.DraftView
@import io.flatbed.console.view.Frame
@import io.flatbed.console.view.Links
@import io.flatbed.console.view.Words
@param Frame frame
@param DraftView page
!{var draft = page.draft();}
!{var state = page.state();}
!{var changes = state.amendments();}
@template.part.layout(frame = frame, title = draft.name(), body = @`
  <p class="crumbs">
    <a href="/">Feeds</a> / <a href="${Links.feed(draft.feed())}">${draft.feed()}</a>
    @if(!draft.mends().isEmpty()) / <a href="${Links.delivery(draft.feed(), draft.mends())}">delivery ${draft.mends()}</a>@endif
  </p>
  @if(page.isBusy())
    @template.part.live(frame = frame, id = "live", pause = "1s", body = @`
      <h1><bdi>${draft.name()}</bdi></h1>
      <section class="notice quiet">
        <h2>${state.isChecking() ? "Checking it, in a dry run…" : state.remark().isEmpty() ? "Loading it…" : "It is submitted, and waits."}</h2>
        @if(page.progress().isPresent())@template.part.progress(page.progress().get())@endif
        @if(!state.isChecking())
          <p>${Words.sentence(page.remark())} You can leave this page: it loads as soon as it can, and only once.</p>
          @template.part.button(frame, page.link("withdraw"), "Withdraw", "")
        @endif
      </section>
    `)
  @else
    <div id="live">
      <div class="heading">
        <h1><bdi>${draft.name()}</bdi> <span class="state quiet">not loaded</span></h1>
        <div class="actions">
          @if(state.isReady())@template.part.button(frame, page.link("submit"), "Load", "primary")@endif
          @template.part.button(frame, page.link("check"), "Check again", state.verdict().isEmpty() ? "primary" : "")
          @template.part.button(frame, page.link("discard"), "Discard", "plain")
        </div>
      </div>
      @if(!state.remark().isEmpty())
        <section id="verdict" class="notice bad"><h2>${Words.sentence(state.remark())}</h2></section>
      @elseif(state.verdict().isEmpty())
        <section id="verdict" class="notice quiet"><h2>Check it again when you are ready.</h2><p>Your changes are kept, and nothing has loaded.</p></section>
      @else
        <section id="verdict" class="notice ${Words.tone(state.verdict().get().outcome())}">
          <h2>${page.verdict()}</h2>
          @template.part.problems(page.problemsOfTheWhole())
          <p class="faint">This was a dry run, which changed nothing.@if(draft.kind() == Draft.Kind.BAD_RECORDS) Only the records that you change are sent.@endif</p>
        </section>
      @endif
      @if(!page.unmatched().isEmpty())@template.part.mapping(frame, page)@endif
      @if(page.grid().isPresent())
        <h2>Bad records <span class="faint">Choose a cell to change it.</span></h2>
        <nav class="rules" aria-label="Inputs">
          @for(var input : page.inputs().entrySet())
            <a href="${Links.with(Links.draft(draft.id()), "input", input.getKey())}" aria-current="${input.getKey() == page.input() ? "true" : "false"}"><bdi>${input.getValue()}</bdi></a>
          @endfor
        </nav>
        @template.part.grid(page.grid().get(), true)
        @template.part.editor(frame, page)
      @endif
      @if(!changes.isEmpty())
        <section id="changes">
          <div class="heading">
            <h2>Your changes</h2>
            <div class="actions">
              @if(!changes.edits().isEmpty())@template.part.button(frame, page.link("undo"), "Undo the last", "")@endif
              @template.part.button(frame, page.link("unmap"), "Undo all", "plain")
            </div>
          </div>
          @template.part.renames(changes.renames())
          <ul class="changes">@for(var edit : changes.edits())@template.part.change(edit.lines().get(0), edit.lines().size(), edit.header(), edit.was(), edit.now())@endfor</ul>
        </section>
      @endif
      @if(state.verdict().filter(found -> found.outcome().exitCode() == 0).isPresent())
        <h2>What loading it would do</h2>
        @template.part.facts(page.report().get())
      @endif
    </div>
  @endif
`)
