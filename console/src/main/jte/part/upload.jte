@import io.flatbed.api.option.ByteSize
@import io.flatbed.console.view.Frame
@param Frame frame
@param String action
@param String label
@param ByteSize limit
<form class="upload" method="post" action="${action}" data-proof="${frame.proof()}" data-limit="${limit.bytes()}" data-limit-words="${limit.toString()}">
  <label>${label} <input type="file" required></label>
  <button class="primary">Upload and check</button>
  <progress max="100" aria-label="Upload" hidden></progress>
  <p class="notice bad" role="alert" hidden></p>
  <p class="faint">Nothing loads until you have seen the dry run. The limit is ${limit.toString()}.</p>
  <noscript><p>Uploading needs JavaScript.</p></noscript>
</form>
