import { t } from 'i18next';
import {
  type AttestationFile,
  LARGEST_FILE_BYTES,
  uploadAttestationFile,
} from '#contract/calls/attestations.ts';
import { pathOf } from '../api/client.ts';
import { ApiError, problemIn } from '../api/problem.ts';
import { bridge } from '../host/bridge.ts';
import { upload, type Uploading } from '../host/browser/upload.ts';
import { wordSize } from './words.ts';

async function bytesOf(file: File) {
  if (file.size > LARGEST_FILE_BYTES) {
    throw new Error(t('attestations.files.tooLarge', { largest: wordSize(LARGEST_FILE_BYTES) }));
  }
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (cause) {
    throw new Error(t('attestations.files.unreadable'), { cause });
  }
}

export async function uploadFile(pid: number, file: File, uploading: Uploading): Promise<AttestationFile> {
  const request = {
    method: uploadAttestationFile.method,
    path: pathOf(uploadAttestationFile, { params: { pid }, query: { name: file.name } }),
    body: await bytesOf(file),
  };
  // The desktop app hands the body to its main process in one piece.
  if (bridge.desktop) uploading.onProgress(1);
  const answer = await (bridge.desktop ? bridge.request(request) : upload(request, uploading));
  if (answer.status === null) throw new ApiError(null, answer.problem);

  const { data } = uploadAttestationFile.answer.safeParse(answer.body);
  if (!data) throw new ApiError(answer.status, problemIn(answer.status, answer.body));
  return data.file;
}
