@import io.flatbed.console.view.Words
@param Enum<?> state
<span class="state ${Words.tone(state)}">${state.toString()}</span>
