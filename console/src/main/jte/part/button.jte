@import io.flatbed.console.view.Frame
@param Frame frame
@param String action
@param String label
@param String look
<form method="post" action="${action}">
  <input type="hidden" name="proof" value="${frame.proof()}">
  <button id="${action.replaceAll("\\W", "-")}" class="${look}">${label}</button>
</form>
