import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import type { Property } from '#contract/calls/properties.ts';
import { reportFileName } from '#contract/calls/reports.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import type { Month } from '#renderer/shared/months.ts';
import { toast } from '#renderer/shared/toast.tsx';
import { chooseDestination, type Destination } from './destinations.ts';
import { useFetchReport } from './use-fetch-report.ts';

const fileNameOf = ({ code, name }: Property, month: Month) => reportFileName(month, `${code}-${name}`);

/** Saves one report after another. A further run goes to the same place, with the hotels that are left. */
export function useAllReports(hotels: Property[], month: Month, tag?: string) {
  const [destination, setDestination] = useState<Destination | null>(null);
  const [saved, setSaved] = useState<number[]>([]);
  const [failures, setFailures] = useState<{ hotel: Property; error: unknown }[]>([]);
  const stop = useRef<AbortController>(null);
  const fetchReport = useFetchReport();
  useEffect(() => () => stop.current?.abort(), []);

  async function saveOne(hotel: Property, place: Destination, signal: AbortSignal) {
    try {
      const bytes = await fetchReport(month, { propertyPid: hotel.pid });
      if (signal.aborted) return;
      await place.add(fileNameOf(hotel, month), bytes);
      setSaved((before) => [...before, hotel.pid]);
    } catch (error) {
      setFailures((before) => [...before, { hotel, error }]);
    }
  }

  const left = hotels.filter(({ pid }) => !saved.includes(pid));
  const run = useMutation({
    async mutationFn() {
      const { signal } = (stop.current = new AbortController());
      const place =
        destination ?? (await chooseDestination(reportFileName(month, tag).replace(/pdf$/, 'zip')));
      if (!place) return 'cancelled';
      setDestination(place);
      setFailures([]);
      const cancelled = new Promise((resolve) => signal.addEventListener('abort', resolve));
      for (const hotel of left) {
        if (!signal.aborted) await Promise.race([saveOne(hotel, place, signal), cancelled]);
      }
      await place.finish?.();
      return signal.aborted ? 'cancelled' : 'ended';
    },
    onError: (error) => toast.error(wordError(error)),
  });

  return {
    destination,
    failures,
    savedCount: hotels.length - left.length,
    isRunning: run.isPending,
    wasCancelled: run.data === 'cancelled',
    start: () => run.mutate(),
    cancel: () => stop.current?.abort(),
  };
}
