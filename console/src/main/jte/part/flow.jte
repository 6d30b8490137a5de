@import io.flatbed.engine.Outline
@param Outline outline
<div class="flow" role="img" aria-label="The way of the feed's rows">
  @if(!outline.needs().isEmpty())<p class="faint">After ${String.join(", ", outline.needs())}</p>@endif
  @for(var part : outline.parts())
    <div class="lane">
      <div class="node source"><strong>${part.source()}</strong><small>${part.entry().or(outline::files).orElse("")}</small></div>
      @for(var step : part.steps())<div class="node">${step}</div>@endfor
      <div class="branches">
        @for(var branch : part.branches())
          <div class="lane">
            @if(branch.when().isPresent())<div class="node when">when<small>${branch.when().get()}</small></div>@endif
            @for(var step : branch.steps())<div class="node">${step}</div>@endfor
            <div class="node sink"><strong>${branch.sink()}</strong><small>${String.join(", ", branch.targets())}</small></div>
          </div>
        @endfor
      </div>
    </div>
  @endfor
  <div class="lane">@for(var step : outline.task())<div class="node sink"><strong>${step}</strong></div>@endfor</div>
  @if(!outline.notifiers().isEmpty())<p class="faint">Then it notifies by ${String.join(", ", outline.notifiers())}</p>@endif
</div>
