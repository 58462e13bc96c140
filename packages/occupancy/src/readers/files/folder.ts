import { accessing } from './file-source.js';
import { nodeModule } from './node-modules.js';

const SKIPPED_FOLDERS = new Set(['.git', '.hg', '.svn']);

/**
 * The regular files under a folder, in the order of their names. Links are followed, but each file or folder
 * is met once, so `libx.so`, `libx.so.1` and `libx.so.1.2` are one library.
 */
export async function listFiles(
  root: string,
  onError: (error: unknown, name: string) => void,
): Promise<string[]> {
  const [fs, paths] = await Promise.all([nodeModule('fs'), nodeModule('path')]);
  const files: string[] = [];
  const seen = new Set<string>();
  const visit = (path: string): void => {
    // A link that leads nowhere is common in a build tree, and hides nothing.
    const stats = accessing(() => fs.statSync(path, { bigint: true, throwIfNoEntry: false }));
    const identity = stats?.ino ? `${stats.dev}:${stats.ino}` : path;
    if (!stats || seen.has(identity)) return;
    seen.add(identity);
    if (stats.isFile()) files.push(path);
    if (!stats.isDirectory()) return;
    for (const name of accessing(() => fs.readdirSync(path)).sort()) {
      try {
        if (!SKIPPED_FOLDERS.has(name)) visit(paths.join(path, name));
      } catch (error) {
        onError(error, paths.relative(root, paths.join(path, name)));
      }
    }
  };
  visit(root);
  return files;
}
