@import io.flatbed.console.view.Words
@import io.flatbed.engine.Amendments
@import java.util.List
@param List<Amendments.Rename> renames
<ul class="changes">
  @for(var rename : renames)
    <li>
      @if(rename.column() == null)
        The header <code>${rename.header()}</code> is left out.
        <span class="faint">For good, the operator adds <code>ignore: [${Words.inYaml(rename.header())}]</code> to map-headers.</span>
      @else
        The header <code>${rename.header()}</code> stands for <code>${rename.column()}</code>.
        <span class="faint">For good, the operator gives that column <code>${Words.aliases(rename.header())}</code>.</span>
      @endif
    </li>
  @endfor
</ul>
