@import io.flatbed.console.view.Words
@param long line
@param int lines
@param String header
@param String was
@param String now
<li>
  <span class="faint">Line ${line}@if(lines > 1) and ${Words.number(lines - 1)} more@endif</span>
  <strong>${header}</strong> <del>${was}</del> → <ins>${now}</ins>
</li>
