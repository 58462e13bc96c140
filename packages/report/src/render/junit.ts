import { markup, type Markup } from '../markup.js';
import type { Fact } from '../outline.js';
import type { Status } from '../status.js';
import { terminalSafe } from '../terminal.js';

/** One verdict, as a CI system lists it. */
export interface TestCase {
  name: string;
  status: Status;
  message: string;
  details?: string;
  durationMs?: number;
}

/** A group of test cases, such as those of one device. */
export interface TestSuite {
  name: string;
  hostname?: string;
  /** ISO 8601. */
  timestamp?: string;
  properties?: Fact[];
  cases: TestCase[];
}

/** JUnit has no word for a disturbed measurement, and one is never a failure. */
const ELEMENTS: Partial<Record<Status, string>> = {
  fail: 'failure',
  error: 'error',
  skip: 'skipped',
  inconclusive: 'skipped',
};

const seconds = (cases: TestCase[]): string =>
  (cases.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0) / 1000).toFixed(3);

const count = (cases: TestCase[], element: string): number =>
  cases.filter(({ status }) => ELEMENTS[status] === element).length;

function totals(cases: TestCase[]): Markup {
  return markup`tests="${cases.length}" failures="${count(cases, 'failure')}" errors="${count(cases, 'error')}" time="${seconds(cases)}"`;
}

function caseXml(testCase: TestCase, suite: string): Markup {
  const { name, status, message, details } = testCase;
  const element = ELEMENTS[status];
  const headline = `${status}: ${message}`;
  const text = details ? `${headline}\n${details}` : headline;
  const type = element !== 'skipped' && markup` type="${status}"`;
  const outcome = element
    ? markup`<${element} message="${terminalSafe(headline)}"${type}>${text}</${element}>`
    : markup`<system-out>${text}</system-out>`;
  return markup`    <testcase name="${name}" classname="${suite}" time="${seconds([testCase])}">
      ${outcome}
    </testcase>\n`;
}

function suiteXml({ name, hostname, timestamp, properties = [], cases }: TestSuite): Markup {
  const host = hostname && markup` hostname="${hostname}"`;
  // The Ant schema, which several CI systems follow, allows no fraction and no time zone.
  const time = timestamp && markup` timestamp="${timestamp.slice(0, 19)}"`;
  const list = properties.map(([key, value]) => markup`      <property name="${key}" value="${value}"/>\n`);
  return markup`  <testsuite name="${name}" ${totals(cases)} skipped="${count(cases, 'skipped')}"${host}${time}>
${list.length > 0 && markup`    <properties>\n${list}    </properties>\n`}${cases.map((one) => caseXml(one, name))}  </testsuite>\n`;
}

/** JUnit XML. A `warn` passes, and an `inconclusive` is skipped; each says so in its text. */
export function renderJunit(name: string, suites: TestSuite[]): string {
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="${name}" ${totals(suites.flatMap((suite) => suite.cases))}>
${suites.map(suiteXml)}</testsuites>
`.toString();
}
