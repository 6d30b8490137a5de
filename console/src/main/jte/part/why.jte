@import io.flatbed.console.view.FeedRow
@param FeedRow row
@if(row.progress().isPresent())@template.part.progress(row.progress().get())@endif
@if(!row.waiting().endsWith(row.status().why()))<p>${row.status().why()}</p>@endif
@if(!row.waiting().isEmpty())<p>${row.waiting()}</p>@endif
