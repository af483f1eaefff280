import { Option } from 'commander';
import type { Person } from '../../../course/people/store';
import { Role } from '../../../platform/caller';
import { repeatable } from '../../../platform/cli/options';

export function sectionOption(help: string): Option {
  return new Option('--section <name>', `${help}; repeat it for more`).argParser(repeatable);
}

export function sectionsOf({ role, sections }: Person): string {
  return role === Role.Tutor && sections.length === 0 ? 'all' : sections.join('; ');
}
