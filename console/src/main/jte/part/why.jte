@import io.flatbed.console.view.FeedRow
@param FeedRow row
@if(row.progress().isPresent())@template.part.progress(row.progress().get())@endif
@if(!row.status().why().isEmpty())<p>${row.status().why()}</p>@endif
@if(!row.waiting().isEmpty())<p class="faint">${row.waiting()}</p>@endif
