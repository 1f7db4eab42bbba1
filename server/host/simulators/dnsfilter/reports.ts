import { z } from 'zod';
import { daysBetween, daysFrom } from '#server/platform/time/calendar.ts';
import { sum } from '#server/scoring/curves.ts';
import { Rejection, type SimulatedRequest } from '../simulator.ts';
import { flag, idList, parametersOf } from './parameters.ts';
import { organizationOf } from './resources.ts';
import { CATEGORIES, EVERYDAY_CATEGORY, type DnsFilterWorld, type Traffic } from './world.ts';

const LONGEST_RANGE_DAYS = 31;

const moment = z
  .string()
  .regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ?$/)
  .transform((text) => text.slice(0, 10));

/** Only daily rows per network are simulated. */
const reportParameters = {
  from: moment,
  to: moment,
  bucket_size: z.literal('1day'),
  show_individual_networks: z.literal('true'),
  organization_ids: idList.optional(),
  network_ids: idList.optional(),
  type: z.enum(['all', 'blocked']).default('all'),
  security_report: flag.optional(),
};
type Asked = z.output<z.ZodObject<typeof reportParameters>>;

interface Count {
  total: number;
  category_id?: number;
  category_name?: string;
}

const threatsOf = (traffic: Traffic) => sum(Object.values(traffic.threats ?? {}));

function requestsIn(traffic: Traffic, { type, security_report }: Asked): Count[] {
  const threats = type === 'blocked' ? (traffic.blockedThreats ?? 0) : threatsOf(traffic);
  const harmless = type === 'blocked' ? (traffic.blockedByPolicy ?? 0) : traffic.requests - threats;
  return [{ total: (security_report === false ? 0 : threats) + (security_report === true ? 0 : harmless) }];
}

/** A threat also falls in an everyday category, so these counts overlap as DNSFilter's do. */
function categoriesIn(traffic: Traffic, { security_report }: Asked): Count[] {
  const totals = new Map(Object.entries(traffic.threats ?? {}));
  totals.set(EVERYDAY_CATEGORY.name, security_report ? threatsOf(traffic) : traffic.requests);
  return CATEGORIES.map(({ id, name }) => ({
    category_id: id,
    category_name: name,
    total: totals.get(name) ?? 0,
  }));
}

const report =
  (countsIn: (traffic: Traffic, asked: Asked) => Count[]) =>
  (world: DnsFilterWorld, request: SimulatedRequest) => {
    const asked = parametersOf(request, reportParameters);
    if (daysBetween(asked.from, asked.to) > LONGEST_RANGE_DAYS) {
      throw new Rejection(400, { error: 'The time range is too long' });
    }
    const organizationIds = (asked.organization_ids ?? [undefined]).map((id) => organizationOf(world, id).id);
    const networks = world.networks.filter(
      ({ id, organizationId }) =>
        organizationIds.includes(organizationId) && (asked.network_ids?.includes(id) ?? true),
    );

    const values = daysFrom(asked.from, asked.to).flatMap((day) => {
      const bucket = `${day} 00:00:00`;
      const rows = networks.flatMap(({ id, name, traffic }) =>
        countsIn(traffic[day] ?? { requests: 0 }, asked)
          .filter(({ total }) => total > 0)
          .map((count) => ({ bucket, network_id: id, network_name: name, ...count })),
      );
      // A quiet day gets a filler row that belongs to no network.
      return rows.length > 0 ? rows : [{ bucket, total: 0 }];
    });
    return { data: { organization_ids: organizationIds, network_ids: networks.map(({ id }) => id), values } };
  };

export const totalRequests = report(requestsIn);
export const totalCategories = report(categoriesIn);
