/** A published README has no repository around it, so its package carries what it links to. */
import { copyFileSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';

const CODE_OR_LINK =
  /^```[^]*?^```|`[^`\n]*`|(!?)\[((?:`[^`\n]*`|[^\]\n])*)\]\((?![a-z]+:|#)([^)#\s]+)(#[^)\s]*)?\)/gm;

/** Points each relative link where `move` says. A link that has nowhere to go becomes its text. */
function relink(markdown: string, move: (target: string) => string | undefined): string {
  return markdown.replace(CODE_OR_LINK, (all, mark: string, text: string, target?: string, anchor = '') => {
    if (target === undefined) return all;
    const moved = move(target);
    return moved === undefined ? text : `${mark}[${text}](${moved}${anchor as string})`;
  });
}

function linkedFiles(page: string): string[] {
  const targets: string[] = [];
  relink(readFileSync(page, 'utf8'), (target) => void targets.push(resolve(dirname(page), target)));
  const broken = targets.find((target) => !existsSync(target));
  if (broken) throw new Error(`${page} links to ${broken}, which does not exist.`);
  return targets.filter((target) => statSync(target).isFile());
}

/**
 * Copies into a package the pages of `docs/` that its README links to, with their pictures, and mends the links.
 *
 * @returns The files to publish besides the README, relative to the package.
 */
export function carryManual(root: string, folder: string): string[] {
  const readme = join(folder, 'README.md');
  const within = (parent: string, file: string): boolean => !relative(parent, file).startsWith('..');
  const isPage = (file: string): boolean => file.endsWith('.md');
  const canCarry = (file: string): boolean => within(folder, file) || within(join(root, 'docs'), file);

  const linked = linkedFiles(readme).filter(canCarry);
  const attached = linked.filter(isPage).flatMap(linkedFiles).filter(canCarry);
  const places = new Map(
    [readme, ...linked, ...attached.filter((file) => !isPage(file))].map((file) => [
      file,
      within(folder, file) ? file : join(folder, relative(root, file)),
    ]),
  );
  for (const [file, place] of places) {
    mkdirSync(dirname(place), { recursive: true });
    if (isPage(file)) {
      const moved = relink(readFileSync(file, 'utf8'), (target) => {
        const other = places.get(resolve(dirname(file), target));
        return other && relative(dirname(place), other);
      });
      writeFileSync(place, moved);
    } else if (file !== place) copyFileSync(file, place);
  }
  return [...places.values()].slice(1).map((place) => relative(folder, place));
}
