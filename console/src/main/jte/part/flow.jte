@import io.flatbed.engine.Outline
@import java.util.List
@param Outline outline
@param List<String> needs
<div class="flow" role="img" aria-label="The way of the feed's rows">
  @if(!needs.isEmpty())<p class="faint">After ${String.join(", ", needs)}</p>@endif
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
