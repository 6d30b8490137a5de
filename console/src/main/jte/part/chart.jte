@import io.flatbed.console.view.Chart
@param Chart chart
<svg class="chart" viewBox="0 0 ${Chart.WIDTH} ${Chart.HEIGHT}" role="img">
  <title>${chart.label()}</title>
  @for(var bars : chart.paths().entrySet())<path class="${bars.getKey()}" d="${bars.getValue()}"></path>@endfor
</svg>
