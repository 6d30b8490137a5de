@import io.flatbed.console.work.Activity
@param Activity.Progress progress
<div class="progress">
  <progress max="100" value="${progress.percent().map(String::valueOf).orElse(null)}" aria-label="Progress"></progress>
  <span>@if(progress.file().isEmpty())Running@else<bdi>${progress.file()}</bdi>@endif ${progress.percent().map(done -> done + "%").orElse("")}</span>
</div>
