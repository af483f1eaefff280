import { Option } from 'commander';
import { Role } from '../../../platform/caller';
import { repeatable } from '../../../platform/cli/options';
import type { Person } from '../store';

export function sectionOption(help: string): Option {
  return new Option('--section <name>', `${help}; repeat it for more`).argParser(repeatable);
}

export function sectionsOf({ role, sections }: Person): string {
  return role === Role.Tutor && sections.length === 0 ? 'all' : sections.join('; ');
}
