/** A file's bytes, as the server's requests for files carry them. */

/** A call takes only so many arguments. */
const CHUNK = 0x2000;

export function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let start = 0; start < bytes.length; start += CHUNK) {
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + CHUNK));
  }
  return btoa(binary);
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const { fromBase64: builtIn } = Uint8Array as { fromBase64?: typeof fromBase64 };
  if (builtIn) return builtIn(base64);
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
