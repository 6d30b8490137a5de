@import io.flatbed.console.view.Words
@import java.time.OffsetDateTime
@param OffsetDateTime time
<time title="${Words.second(time)}">${Words.minute(time)}</time>
