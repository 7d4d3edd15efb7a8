import { launch } from './deployment';

/** Each curl command in some Markdown, with the lines that continue it. */
export function curlCommandsIn(markdown) {
  return [...markdown.matchAll(/^```sh\n(.*?)^```/gms)].flatMap(
    ([, block]) => block.match(/^curl (?:[^'\n\\]|\\\n|'[^']*'|\\.)*/gm) ?? [],
  );
}

/** Runs one as a reader would, with their key in $KEY. It must succeed. */
export async function runCurl(command, key, cwd) {
  const { code, stdout, stderr } = await launch('sh', ['-c', `${command} --silent --show-error --fail-with-body`], {
    env: { KEY: key },
    cwd,
  }).done;
  if (code !== 0) throw new Error(`${command}\n${stderr}${stdout}`);
  return stdout;
}
