import { formatDuration } from '@gpu/core';
import { deviceDetails, deviceFacts, provenanceFacts } from '../identity.js';
import { markup, type Markup } from '../markup.js';
import { measurementFacts } from '../measurement.js';
import { plotMarkup } from '../plot/figure.js';
import type { DeviceRecord, Evidence, Report, Result } from '../report.js';
import { factsMarkup, outlineMarkup } from './outline-html.js';
import { renderPage } from './page.js';
import {
  actionFacts,
  explanation,
  narrowingFacts,
  reportTitle,
  reportVerdict,
  resultGroups,
  type ResultGroup,
} from './report-parts.js';
// oxlint-disable-next-line import/default -- the build gives the bundled source, not the module
import script from './report-script.ts?script';
import { tableMarkup } from './table.js';
import { UNIT_MAP_STYLE, unitMapMarkup } from './unit-map.js';

const STYLE = `${UNIT_MAP_STYLE}
.check { font-weight: 600; }
.result summary .muted { margin-left: .25rem; }
.verdicts a { text-decoration: none; }
.verdicts a:hover .badge { text-decoration: underline; }
.verdicts tbody th { color: inherit; font-size: 1em; font-weight: 400; }
.verdicts .prose { color: var(--muted); }
@media (max-width: 40rem) { .verdicts .prose { display: none; } .result summary .muted { display: block; margin: 0; } }
`;

const badge = ({ status }: Result): Markup => markup`<span class="badge ${status}">${status}</span>`;

function verdictGrid(report: Report, groups: ResultGroup[]): Markup {
  const alone = groups.length === 1;
  const rows = [...new Set(report.results.map((result) => result.id))].map((id) => {
    const found = groups.map((group) => group.results.filter((result) => result.id === id));
    const links = found.map((results) =>
      results.map(
        (result) => markup`<a href="#result-${report.results.indexOf(result)}">${badge(result)}</a>`,
      ),
    );
    const summary = alone && markup`<td class="prose">${found[0]![0]!.summary}</td>`;
    return markup`<tr><th scope="row">${id}</th>${links.map((link) => markup`<td>${link}</td>`)}${summary}</tr>\n`;
  });
  const heads = groups.map(
    ({ label, device }) => markup`<th scope="col">${label}${device?.emulated && markup`<br>emulated`}</th>`,
  );
  return markup`<div class="scroll"><table class="verdicts">
<thead><tr><th scope="col">check</th>${heads}${alone && markup`<th scope="col" class="prose">summary</th>`}</tr></thead>
<tbody>${rows}</tbody></table></div>`;
}

function evidenceMarkup(evidence: Evidence): Markup | false {
  if ('plot' in evidence) return plotMarkup({ ...evidence.plot, title: evidence.title });
  if ('unitMap' in evidence) return unitMapMarkup(evidence.unitMap, evidence.title);
  return (
    'table' in evidence && markup`<h3>${evidence.title}</h3>${tableMarkup(evidence.table, evidence.title)}`
  );
}

function resultMarkup(result: Result, number: number, emulated: boolean): Markup {
  const rows = measurementFacts(result);
  const open = result.status !== 'pass' && result.status !== 'skip';
  return markup`<details class="result" id="result-${number}"${open && markup` open`}>
<summary>${badge(result)} ${emulated && markup`<span class="badge skip">emulated</span> `}<span class="check">${result.id}</span> <span class="muted">${result.summary}</span></summary>
${factsMarkup(explanation(result))}
${rows.length > 0 && tableMarkup({ columns: ['measurement', 'value'], rows }, `Measurements of ${result.id}`)}
${result.evidence?.map(evidenceMarkup)}
${result.durationMs !== undefined && markup`<p class="muted">Took ${formatDuration(result.durationMs)}.</p>`}
</details>\n`;
}

function detailsMarkup(device: DeviceRecord): Markup {
  const title = 'Limits, capabilities and what the runtime answered';
  return outlineMarkup({ sections: [{ title, appendix: true, facts: deviceDetails(device) }] });
}

export function reportHtml(report: Report): string {
  const groups = resultGroups(report);
  const sections = groups.map(
    ({ title, device, results }) => markup`<section><h2>${title}</h2>
${device && factsMarkup(deviceFacts(device))}
${results.map((result) => resultMarkup(result, report.results.indexOf(result), device?.emulated ?? false))}
${device && detailsMarkup(device)}</section>\n`,
  );
  const body = [
    outlineMarkup({
      verdict: reportVerdict(report),
      facts: [...actionFacts(report), ...narrowingFacts(report)],
      sections: [],
    }),
    report.results.length > 0 && verdictGrid(report, groups),
    sections,
    outlineMarkup({ sections: [{ title: 'About this run', facts: provenanceFacts(report) }] }),
  ];
  return renderPage({ title: reportTitle(report), body, style: STYLE, script });
}
